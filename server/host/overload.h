#include "host/loop/overload.h"
