"""What every part of the core needs: bits, time, memory, random numbers, errors and limits."""
