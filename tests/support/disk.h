/* The host on disk, for tests that read and write their own files. */
#pragma once

#include "app/os/os.h"

/* Lasts until the end of the enclosing block. */
#define DISK ((struct host[]){os_host()})
