/* Says what differed when the journal could not explain a correction. */
#include "library/state.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

enum {
    MOST_REPORTED = 20
};

static double value_of(const zeno_field *field, const zeno_body *body)
{
    const void *value = (const char *)body + field->offset;
    if (field->type == ZENO_FIELD_FLOAT)
        return (double)*(const float *)value;
    return field->type == ZENO_FIELD_DOUBLE ? *(const double *)value : (double)zeno_field_get(field, body);
}

void zeno_report_divergence(const zeno_client *client, const zeno_snapshot_head *head, const zeno_verdict *verdict)
{
    if (client->statistics.corrections[ZENO_CORRECTION_UNEXPLAINED] > MOST_REPORTED)
        return;
    char fields[900] = "";
    for (size_t i = 0; i < zeno_body_field_count(); i++) {
        const zeno_field *field = zeno_body_field(i);
        size_t length = strlen(fields);
        if (zeno_field_get(field, &verdict->replayed) != zeno_field_get(field, &head->body))
            (void)snprintf(fields + length, sizeof fields - length, "; %s is %.17g here and %.17g there", field->name,
                           value_of(field, &verdict->replayed), value_of(field, &head->body));
    }
    zeno_client_log(client, "unexplained correction on tick %" PRId64 ", stepped from tick %" PRId64 "%s", head->tick,
                    verdict->from_tick, fields);
}
