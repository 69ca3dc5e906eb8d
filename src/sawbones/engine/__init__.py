"""What all rulesets share: state, commands, time, rounds and the story. It knows no ruleset by name."""
