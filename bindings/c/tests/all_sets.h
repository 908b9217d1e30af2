/* sets.h, and the sets that the official library lacks. */

#include "sets.h"

#include <picnic_l1_kkw.h>
#include <picnic_l3_kkw.h>
#include <picnic_l5_kkw.h>

#define FOR_EACH_KKW_SET(X)                                                                        \
  X(Picnic_L1_KKW, picnic_l1_kkw)                                                                  \
  X(Picnic_L3_KKW, picnic_l3_kkw)                                                                  \
  X(Picnic_L5_KKW, picnic_l5_kkw)

#define FOR_EACH_SET(X) FOR_EACH_OFFICIAL_SET(X) FOR_EACH_KKW_SET(X)
