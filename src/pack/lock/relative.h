/* Two copies of one project that live on side by side, such as a project and its backup. */
#pragma once

#include "pack/lock/lock.h"

/* If the two have an animation in common, keeps the lock from giving another picture any character that the
 * other has released. The lock's own released characters stay as they are, so two projects that merely began
 * alike can do each other no harm. `other` is changed. */
void lock_heed_relative(struct lock *lock, struct lock *other);
