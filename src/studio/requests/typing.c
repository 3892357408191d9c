/* A run of typing in one field is one edit. Each key takes back what the run has done so far, and sets the
 * field's whole text on the manifest as it was before the run. So nothing that an earlier key removed, such
 * as a comment or a list of delays, stays lost. */
#include "base/util/message.h"
#include "project/edit/typed.h"
#include "studio/preview/page_data.h"
#include "studio/requests/editing.h"
#include "studio/requests/routes.h"

#include <string.h>

/* Sets the keys on the present version, of which the session's view may not be. */
static bool set_keys(struct exchange *exchange, uint64_t run) {
    struct session *session = &exchange->session;
    if (!exchange->is_new_version)
        return editing_set_keys(exchange, run);
    struct view *shown = session->view;
    session->view = view_read(&session->project, session->draft);
    bool ok = editing_set_keys(exchange, run);
    view_free(session->view);
    session->view = shown;
    return ok;
}

static bool is_empty(json_t *changes) {
    const char *key;
    json_t *typed;
    json_object_foreach(changes, key, typed) {
        if (json_is_null(typed) || (json_is_string(typed) && typed_is_blank(json_string_value(typed))))
            return true;
    }
    return false;
}

/* Adds the errors that the view shows at the edited keys, and that the version before did not have. */
static void add_new_errors(json_t *errors, const struct view *view, const struct version *before,
                           const json_t *changes) {
    const char *signature;
    json_t *blame, *problem;
    json_object_foreach(view->blame, signature, blame) {
        const char *key = json_string_value(json_array_get(blame, 1));
        if (json_array_size(errors) || !key || !json_object_get(changes, key) ||
            json_object_get(before->blame, signature))
            continue;
        size_t i;
        json_array_foreach(parts_find(&view->parts, json_string_value(json_array_get(blame, 0)))->problems, i,
                           problem) {
            if (json_is_true(json_object_get(problem, "error")) &&
                json_equal(json_object_get(problem, "key"), json_array_get(blame, 1)))
                json_array_append(errors, problem);
        }
    }
}

/* Tries a text that may be only half typed. If it is wrong, the project stays as it is, and `held` says why.
 */
static bool try_keys(struct exchange *exchange, uint64_t run, json_t *changes) {
    struct project *project = &exchange->session.project, before = project_copy(project);
    json_t *errors = json_array();
    if (set_keys(exchange, run)) {
        exchange_refresh(exchange);
        add_new_errors(errors, exchange->session.view, project_version(&before), changes);
    } else {
        json_array_append_new(errors,
                              page_data_problem(&exchange->diag.items[exchange->diag.count - 1], NULL));
        json_object_set_new(json_array_get(errors, 0), "key",
                            json_string(json_object_iter_key(json_object_iter(changes))));
    }
    exchange->is_finished = !json_array_size(errors);
    if (!exchange->is_finished) {
        project_free(project);
        *project = project_copy(&before);
        json_object_clear(exchange->news);
        json_object_set(exchange->news, "held", errors);
    }
    json_decref(errors);
    project_free(&before);
    return true;
}

bool post_edit(struct exchange *exchange) {
    json_t *changes = json_object_get(exchange->body, "changes");
    if (!json_object_size(changes))
        return exchange_refuse(exchange, "refused", "`changes` must give some keys");
    struct project *project = &exchange->session.project;
    const char *run_name = json_get_string(exchange->body, "run");
    uint64_t run = run_name ? project_hash(bytes_of_string(run_name)) : 0;
    if (run && project->at && project->at + 1 == project->count &&
        project_version(project)->step.run == run) {
        project_remove(project, project->at--);
        exchange->is_new_version = true;
    }
    if (!json_is_true(json_object_get(exchange->body, "typing")))
        return set_keys(exchange, run);
    if (!is_empty(changes))
        return try_keys(exchange, run, changes);
    exchange_list(exchange, "held");
    return true;
}
