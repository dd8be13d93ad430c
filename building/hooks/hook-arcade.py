"""In place of arcade's own hook, which misplaces its VERSION file and adds FFmpeg on macOS."""

from PyInstaller.utils.hooks import collect_data_files

hiddenimports = ["arcade.gl.backends.opengl.provider"]
datas = collect_data_files("arcade", includes=["VERSION", "resources/system"], excludes=["**/Kenney"])
