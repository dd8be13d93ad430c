"""Fruit Ninjas' art and sound, and the code that makes them."""
