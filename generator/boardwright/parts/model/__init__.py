"""The parts of a user's model: each body whole, or cut into pieces that fit the bed."""
