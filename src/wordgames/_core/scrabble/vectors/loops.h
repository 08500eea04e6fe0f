/* All the vector loops of one code path. paths.h defines LANES, PATH and FUNCTION first.

   A vector has LANES numbers of 32 bits, and takes C's operators. A mask is an `Ints` whose lanes
   each have all their bits set, or none. `Bits` are unsigned, so a lane that is not in use may
   overflow harmlessly. */

#define Ints PATH(Ints)
#define Bits PATH(Bits)
#define Floats PATH(Floats)

#if LANES == 1

typedef int32_t Ints;
typedef uint32_t Bits;
typedef float Floats;
#define MASK(test) (-(Ints)(test))
#define CONVERT(Type, vector) ((Type)(vector))
#define SELECT(mask, one, other) ((mask) ? (one) : (other))
#define LANE(vector, lane) (vector)

#else

typedef int32_t Ints __attribute__((vector_size(4 * LANES)));
typedef uint32_t Bits __attribute__((vector_size(4 * LANES)));
typedef float Floats __attribute__((vector_size(4 * LANES)));
#define MASK(test) (test)
#define CONVERT(Type, vector) __builtin_convertvector(vector, Type)
#define SELECT(mask, one, other) \
    ((__typeof__(one))(((mask) & (Ints)(one)) | (~(mask) & (Ints)(other))))
#define LANE(vector, lane) (vector)[lane]

#endif

/* These read a vector from any address, write one, and make one whose lanes are all alike. */
#define LOAD(Type, address) PATH(load_##Type)(address)
#define WIDEN(address) PATH(widen_uint8_t)(address)
#define STORE(address, vector) memcpy(address, &(vector), sizeof(vector))
#define ALL(Type, value) ((value) - (Type){0})
#define MAX(one, other) SELECT(MASK((one) > (other)), one, other)
#define MIN(one, other) SELECT(MASK((one) < (other)), one, other)

#include "operations.h"

#include "forecast_loops.h"
#include "network_loops.h"
#include "search_loops.h"

#undef ALL
#undef Bits
#undef CONVERT
#undef Floats
#undef FUNCTION
#undef Ints
#undef LANE
#undef LANES
#undef LOAD
#undef MASK
#undef MAX
#undef MIN
#undef PATH
#undef SELECT
#undef STORE
#undef WIDEN
