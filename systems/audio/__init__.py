"""Sound as samples: files, the mixer, devices and speech. None of it needs a window."""
