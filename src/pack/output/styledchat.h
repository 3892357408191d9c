/* What Styled Chat's config must say before it reads packgen's files. */
#pragma once

#include "pack/output/pack.h"
#include "pack/output/step_list.h"

#define STYLEDCHAT_CONFIG "config/styled-chat.json"

/* Adds a detail for each import that the config lacks; all of them if it is NULL. */
void styledchat_check(const struct pack *pack, const json_t *config, struct next_steps *steps);
