/* Shows on stderr what a long run is doing: nothing in its first second, then a line each second. The lines come from a
 * thread of their own, so they go on during a long call into a library. */
#ifndef ZENO_MAP_TOOL_PROGRESS_PROGRESS_H
#define ZENO_MAP_TOOL_PROGRESS_PROGRESS_H

#define ZENO_PROGRESS_UNKNOWN (-1.0)

void zeno_progress_start(void);
void zeno_progress_stop(void);

/* Cheap enough for an inner loop. `stage` is a literal, such as "finding spawns", and `share` is how much of that
 * stage is done: from 0 to 1, or ZENO_PROGRESS_UNKNOWN. */
void zeno_progress_report(const char *stage, double share);

#endif
