"""The example scenes, by topic, and the parts that they are made of."""
