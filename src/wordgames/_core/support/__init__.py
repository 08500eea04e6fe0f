"""What every part of the core needs: bits, time, memory, chance, errors and limits."""
