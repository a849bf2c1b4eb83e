"""What a seat can tell about the tiles that it cannot see."""
