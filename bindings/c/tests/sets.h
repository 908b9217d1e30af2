/* The headers of the official sets, and a way to repeat code for each. */

#include <picnic3_l1.h>
#include <picnic3_l3.h>
#include <picnic3_l5.h>
#include <picnic_l1_fs.h>
#include <picnic_l1_full.h>
#include <picnic_l1_ur.h>
#include <picnic_l3_fs.h>
#include <picnic_l3_full.h>
#include <picnic_l3_ur.h>
#include <picnic_l5_fs.h>
#include <picnic_l5_full.h>
#include <picnic_l5_ur.h>

#define FOR_EACH_OFFICIAL_SET(X)                                                                   \
  X(Picnic_L1_FS, picnic_l1_fs)                                                                    \
  X(Picnic_L1_UR, picnic_l1_ur)                                                                    \
  X(Picnic_L3_FS, picnic_l3_fs)                                                                    \
  X(Picnic_L3_UR, picnic_l3_ur)                                                                    \
  X(Picnic_L5_FS, picnic_l5_fs)                                                                    \
  X(Picnic_L5_UR, picnic_l5_ur)                                                                    \
  X(Picnic3_L1, picnic3_l1)                                                                        \
  X(Picnic3_L3, picnic3_l3)                                                                        \
  X(Picnic3_L5, picnic3_l5)                                                                        \
  X(Picnic_L1_full, picnic_l1_full)                                                                \
  X(Picnic_L3_full, picnic_l3_full)                                                                \
  X(Picnic_L5_full, picnic_l5_full)
