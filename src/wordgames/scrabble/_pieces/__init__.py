"""What a game is made of: squares, moves, tiles, rules, racks, scores and notation."""
