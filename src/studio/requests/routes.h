/* The functions that answer the requests of requests.md; studio.c has their table. Each returns false after a
 * refusal. Those that change the project leave the reply, a `State`, to studio.c. */
#pragma once

#include "studio/requests/exchange.h"

/* setup.c */
bool get_page(struct exchange *exchange);
bool get_web_file(struct exchange *exchange);
bool get_setup(struct exchange *exchange);

/* inspecting.c */
bool get_source(struct exchange *exchange);
bool get_frames(struct exchange *exchange);
bool get_file(struct exchange *exchange);
bool get_sheet(struct exchange *exchange);
bool get_yaml(struct exchange *exchange);
bool get_manifest(struct exchange *exchange);

/* typing.c */
bool post_edit(struct exchange *exchange);

/* editing.c */
bool post_undo(struct exchange *exchange);
bool post_redo(struct exchange *exchange);

/* arranging.c */
bool post_remove(struct exchange *exchange);
bool post_read(struct exchange *exchange);
bool post_add_state(struct exchange *exchange);

/* tagging.c */
bool post_tag_picture(struct exchange *exchange);
bool post_add_tag(struct exchange *exchange);
bool post_typeface(struct exchange *exchange);

/* uploads.c */
bool post_upload(struct exchange *exchange);
bool get_video(struct exchange *exchange);
bool post_video(struct exchange *exchange);

/* adding.c */
bool post_add(struct exchange *exchange);

/* own_folder.c. Starts a project that has no manifest yet with the pictures in its folder, as `packgen init`
 * would. */
void add_own_folder(struct exchange *exchange);

/* opening.c */
bool post_new(struct exchange *exchange);
bool post_demo(struct exchange *exchange);
bool post_open(struct exchange *exchange);
bool post_revert(struct exchange *exchange);

/* neighbours.c */
bool get_outline(struct exchange *exchange);
bool get_lock(struct exchange *exchange);
bool post_relative(struct exchange *exchange);

/* saving.c */
bool post_save(struct exchange *exchange);
bool post_resolve(struct exchange *exchange);

/* delivery.c */
bool post_check(struct exchange *exchange);
bool post_deliver(struct exchange *exchange);
bool post_deliver_done(struct exchange *exchange);
bool post_build(struct exchange *exchange);
bool post_download(struct exchange *exchange);
