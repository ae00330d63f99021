/* The lesser and the greater of two numbers. An argument may be evaluated twice. */
#ifndef ZENO_BASE_MIN_MAX_H
#define ZENO_BASE_MIN_MAX_H

#define ZENO_MIN(a, b) ((a) < (b) ? (a) : (b))
#define ZENO_MAX(a, b) ((a) > (b) ? (a) : (b))

#endif
