/* Plays one round of examples/king_of_the_hill: runs to the hill and shoots at whoever is in view. */
#include <zeno/client.h>

#include <math.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

static void play(zeno_client *client, const zeno_client_player *self)
{
    /* The mode keeps the hill's place, in centimetres, in the first two fields of the match. */
    double x = zeno_client_get_match_field(client, 0) / 100.0 - self->position.x;
    double z = zeno_client_get_match_field(client, 1) / 100.0 - self->position.z;
    double reach = fmax(hypot(x, z), 1.0);
    zeno_client_controls controls = {.move_x = (float)(x / reach), .move_z = (float)(z / reach), .run = true};
    zeno_client_set_controls(client, &controls);

    zeno_client_player other;
    zeno_client_ability lob;
    if (zeno_client_get_others(client, &other, 1) > 0 && other.alive && other.team != self->team &&
        zeno_client_get_arrow_kind(client, 0, &lob) && lob.seconds_until_ready == 0.0)
        zeno_client_fire(client, 0, other.position, ZENO_CLIENT_NOBODY);
}

int main(int count, char **arguments)
{
    zeno_client_options options = zeno_client_default_options();
    options.server = count > 1 ? arguments[1] : "127.0.0.1:7777";
    options.name = "Example";
    zeno_client *client = zeno_client_connect(&options);
    if (client == NULL)
        return 1;

    bool round_is_over = false;
    while (!round_is_over && zeno_client_get_status(client).state != ZENO_CLIENT_ENDED) {
        zeno_client_self self;
        if (zeno_client_get_self(client, &self))
            play(client, &self.player);
        zeno_client_update(client);

        for (zeno_client_message message; zeno_client_next_message(client, &message);) {
            printf("%.*s\n", (int)message.size, (const char *)message.bytes);
            round_is_over |= message.size >= 10 && memcmp(message.bytes, "round over", 10) == 0;
        }
        usleep(4000);
    }
    if (!round_is_over)
        fprintf(stderr, "%s\n", zeno_client_get_status(client).reason);
    zeno_client_destroy(client);
    return round_is_over ? 0 : 1;
}
