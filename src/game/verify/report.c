#include "base/util/message.h"
#include "base/util/text.h"
#include "game/verify/verify.h"

#define MOST_OF_A_KIND 5

static void tell_kind(const struct verification *result, const struct finding *first, enum severity severity,
                      struct arena *arena, struct diag *diag) {
    size_t count = 0;
    for (const struct finding *finding = first; finding < result->findings + result->finding_count;
         finding++) {
        if (finding->effect != first->effect || !text_equal(finding->kind, first->kind) ||
            ++count > MOST_OF_A_KIND)
            continue;
        diag_add(diag, severity, NULL,
                 finding->releases == result->releases
                     ? finding->message
                     : message_format(arena, "on %s, %s", releases_describe(arena, finding->releases),
                                      finding->message));
    }
    if (count > MOST_OF_A_KIND)
        diag_add(diag, severity, NULL,
                 message_format(
                     arena, "%zu more like the last %d; `packgen verify --json` on the zip lists them all",
                     count - MOST_OF_A_KIND, MOST_OF_A_KIND));
}

void verification_tell(const struct verification *result, enum effect effect, enum severity severity,
                       struct diag *diag) {
    struct strmap told = {0};
    struct arena arena = {0};
    for (size_t i = 0; i < result->finding_count; i++) {
        const struct finding *finding = &result->findings[i];
        if (finding->effect == effect && strmap_add(&told, finding->kind))
            tell_kind(result, finding, severity, &arena, diag);
    }
    arena_free(&arena);
    strmap_free(&told);
}

void verify_and_warn(const struct fileset *files, struct diag *diag) {
    struct verification result;
    verify_pack(&result, files, NULL, 0);
    verification_tell(&result, EFFECT_STOPS, SEVERITY_WARNING, diag);
    verification_tell(&result, EFFECT_DROPS, SEVERITY_WARNING, diag);
    verification_free(&result);
}

static json_t *finding_json(const struct finding *finding) {
    static const char *const effects[EFFECT_COUNT] = {"stops", "drops", "note"};
    json_t *names = json_array();
    for (size_t i = 0; i < release_count; i++)
        if (finding->releases & release_bit(&releases[i]))
            json_array_append_new(names, json_string(releases[i].name));
    return json_pack("{s:s, s:s, s:o, s:o, s:o}", "effect", effects[finding->effect], "kind", finding->kind,
                     "file", json_text(finding->file), "message", json_text(finding->message), "releases",
                     names);
}

static json_t *verdict_json(const struct verdict *verdict) {
    return json_pack("{s:s, s:i, s:I, s:I, s:b, s:I, s:o}", "name", verdict->release->name, "format",
                     verdict->release->format, "sheets", (json_int_t)verdict->sheets, "sprites",
                     (json_int_t)verdict->sprites, "plays",
                     verdict->sheets + verdict->sprites && !verdict->counts[EFFECT_STOPS], "faults",
                     (json_int_t)verdict->counts[EFFECT_STOPS] + (json_int_t)verdict->counts[EFFECT_DROPS],
                     "shader", json_text(verdict->shader));
}

json_t *verification_json(const struct verification *result) {
    json_t *verdicts = json_array(), *findings = json_array();
    for (size_t i = 0; i < release_count; i++)
        if (result->verdicts[i].release)
            json_array_append_new(verdicts, verdict_json(&result->verdicts[i]));
    for (enum effect effect = 0; effect < EFFECT_COUNT; effect++)
        for (size_t i = 0; i < result->finding_count; i++)
            if (result->findings[i].effect == effect)
                json_array_append_new(findings, finding_json(&result->findings[i]));
    return mem_check(json_pack("{s:b, s:o, s:o}", "ok",
                               !result->counts[EFFECT_STOPS] && !result->counts[EFFECT_DROPS], "releases",
                               verdicts, "findings", findings));
}
