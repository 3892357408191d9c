/* The slips that people make when they type YAML: mends those with one meaning, and names the others. */
#pragma once

/* A malloc'ed copy, valid as UTF-8, in which every character keeps its line and column. Mends backslashes
 * in double-quoted paths, no-break spaces outside quotes, and tabs on lines that hold nothing. */
char *slips_mend(const char *text);

/* The cause and remedy if the line holds a known slip, else NULL. The line runs to a line break. */
const char *slips_explain(const char *line);
