"""What a rally sells besides hands: shirts, meals, 50/50 tickets and donations."""
