"""A quick player fitted by self-play. It plays rounds out, and stands in for the other seats."""
