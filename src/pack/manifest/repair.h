/* Corrects the typing mistakes in a manifest that can mean only one thing, before YAML reads it. */
#pragma once

/* A malloc'ed copy, valid as UTF-8, in which every character keeps its line and column. Corrects backslashes
 * in double-quoted paths, no-break spaces outside quotes, and tabs on lines that hold nothing. */
char *repair_manifest_text(const char *text);
