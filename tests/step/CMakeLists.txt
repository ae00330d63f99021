# Built as a studio's step is, so it can use nothing but the public header.
zeno_add_step(acrobat OBJECT SOURCES acrobat.c acrobat.h)
zeno_suite(step SOURCES acrobat_test.c prediction_test.c trial.c writes_test.c LIBRARIES acrobat zeno_rig)
