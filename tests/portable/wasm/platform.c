/* The one function that the core wants from its platform. */
#include "base/util/memory.h"

#include <stdlib.h>

void mem_exhausted(void) {
    abort();
}
