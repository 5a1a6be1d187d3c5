"""What was said: recording a ride, writing it out, finding its cards, and mending it afterwards."""
