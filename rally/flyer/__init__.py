"""The public page as the event's flyer: its words, colour and sponsors, its preview and its calendar file."""
