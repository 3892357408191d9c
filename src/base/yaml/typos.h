/* Explains the mistakes that people often make when they type YAML. */
#pragma once

/* The cause and remedy if the line holds a known mistake, else NULL. The line runs to a line break. */
const char *typos_explain(const char *line);
