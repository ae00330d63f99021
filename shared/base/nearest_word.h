/* Guesses which known word a misspelt one was meant to be. */
#ifndef ZENO_BASE_NEAREST_WORD_H
#define ZENO_BASE_NEAREST_WORD_H

/* `known` ends with a NULL. Returns NULL when nothing is near. */
const char *zeno_nearest_word(const char *word, const char *const *known);

#endif
