"""What dreidel is: the rules, the presets, the clock and one spin. Nothing about solving."""
