"""The round: declarations, the roll for initiative, and the queue of turns that follows from it."""
