#include "wire/session_message.h"

#include <criterion/criterion.h>

Test(session_message, the_versions_of_a_hello_can_be_read_whatever_follows_them)
{
    const uint8_t from_the_future[] = {ZENO_MESSAGE_HELLO, 0x34, 0x12, 9, 0, 0xFF, 0xFF, 0xFF};
    zeno_session_message message;
    cr_assert(zeno_session_message_read(&message, from_the_future, sizeof from_the_future));
    cr_assert_eq(message.hello.protocol_version, 0x1234);
    cr_assert_eq(message.hello.simulation_version, 9);
}

Test(session_message, a_name_must_be_plain_text)
{
    zeno_session_message message = {
        .type = ZENO_MESSAGE_HELLO,
        .hello = {ZENO_PROTOCOL_VERSION, ZENO_SIMULATION_VERSION, "Zo\xC3\xAB", .resumed_player = ZENO_NO_PLAYER},
    };
    uint8_t bytes[256];
    zeno_session_message read;
    cr_assert(zeno_session_message_read(&read, bytes, zeno_session_message_write(&message, bytes, sizeof bytes)));
    cr_assert_str_eq(read.hello.name, "Zo\xC3\xAB");

    message.hello.name[1] = '\n';
    cr_assert_not(zeno_session_message_read(&read, bytes, zeno_session_message_write(&message, bytes, sizeof bytes)));
}
