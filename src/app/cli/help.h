/* The texts of `packgen help`, in the user's language. */
#pragma once

#include <stdio.h>

/* The topic is "keys", or the name of a file in templates/help. */
void help_print(const char *topic, FILE *stream);
