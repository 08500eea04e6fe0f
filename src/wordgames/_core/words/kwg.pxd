cpdef enum:
    END_OF_ENTRY = 0xFF  # follows the tile numbers of each word or leave in a flat list
