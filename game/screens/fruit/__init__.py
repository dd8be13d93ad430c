"""Fruit Ninjas' own menus. The title screen finds them by this package's name."""

OWN_PAGES = {"Daily Challenge": "fruit.daily.DailyPage", "Feats & Blades": "fruit.feats.FeatsPage"}
