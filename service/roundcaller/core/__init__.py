"""What every rule stands on: dice, facts, modifiers, the state of a fight and its order. No I/O."""
