/* Tells the user of a command what an addition did. */
#pragma once

#include "project/intake/addition.h"

/* Names each file that is not an emoji, with the reason. */
void addition_report_left_out(const struct intake *intake, const struct added *added, enum severity severity,
                              struct diag *diag);

/* Adds a line for each zip, video, guess and changed name, and for identical files and flat backgrounds.
 * A guess comes with the command that takes it back. */
void addition_report_lines(const struct intake *intake, const struct added *added, const char *manifest_path,
                           struct strings *lines);
