"""What `rush` shows and hears otherwise than the lasting world does."""
