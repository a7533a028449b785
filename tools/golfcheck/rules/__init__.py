"""What a challenge lays down: its range of inputs, its comparison, its forms and its languages."""
