cpdef enum:
    END_OF_ENTRY = 0xFF  # In a flat list, this follows the tile numbers of each word or leave.
