#include "feel.h"

#include "fixed.h"

/* With these limits the sum of all terms fits in 32 bits. */
#define MAX_BIAS (1L << 28)
#define MAX_STIFFNESS (1L << 20)
#define MAX_WALL_OFFSET (1L << 30)
#define MAX_DEPTH ((1L << 23) - 1)

/* Friction is a spring that slips after 0.5 mm. Its stretch is a Q16 share of that. */
#define FULL_STRETCH (1L << 16)
#define STRETCH_PER_NM_Q16 8590

#define FULL_ENVELOPE (1L << 22)

typedef struct {
  uint8_t id;
  int32_t envelope; /* Q22 */
  __uint24 phase;   /* Q24 turns */
} KickPlayer;

static KickPlayer players[TACTUM_MAX_KICKS];
static uint16_t stretch_per_count;
static int32_t stretch;

bool feel_is_valid(const Feel *feel, uint8_t length) {
  const uint8_t *end = (const uint8_t *)feel + length;
  uint8_t walls = feel->layout & LAYOUT_WALLS;
  if (length < sizeof *feel || walls > TACTUM_MAX_WALLS || feel->limit > FULL_FORCE) return false;
  if (feel->bias > MAX_BIAS || feel->bias < -MAX_BIAS) return false;
  if (feel->stiffness > MAX_STIFFNESS || feel->stiffness < -MAX_STIFFNESS) return false;
  const Wall *wall = (const Wall *)(feel + 1);
  for (; walls; walls--, wall++) {
    if (wall->offset > MAX_WALL_OFFSET || wall->offset < -MAX_WALL_OFFSET) return false;
    if (wall->stiffness > MAX_STIFFNESS) return false;
  }
  const Kick *kick = (const Kick *)wall;
  if (feel->layout & LAYOUT_FIRST_KICK) kick++;
  if (feel->layout & LAYOUT_FIRST_KICK << 1) kick++;
  if (!(feel->layout & LAYOUT_TABLE)) return (const uint8_t *)kick <= end;
  const Table *table = (const Table *)kick;
  return table->count >= 2 && table->count <= TACTUM_MAX_TABLE_POINTS &&
         (const uint8_t *)&table->forces[table->count] <= end;
}

void feel_configure(uint32_t count_nm) {
  stretch_per_count = mul_q16(count_nm, STRETCH_PER_NM_Q16);
}

void feel_forget(void) {
  stretch = 0;
  players[0].id = players[1].id = 0;
}

static inline int32_t to_q8(int16_t counts) { return (int32_t)counts << 8; }

/* F = max(0, K * depth + B * d(depth)/dt), out of the wall. */
int32_t wall_force(const Wall *wall, const Motion *motion) {
  bool flipped = wall->side < 0;
  int16_t position = flipped ? -motion->position : motion->position;
  /* Rounding up keeps the face exact, which matters because the damping starts there at once. */
  int32_t depth = ((wall->offset + 255) >> 8) - to_q8(position);
  if (depth <= 0) return 0;
  if (depth > MAX_DEPTH) depth = MAX_DEPTH;
  int32_t sinking = flipped ? motion->velocity : -motion->velocity;
  if (wall->speed) sinking += wall->speed >> 2;
  int32_t push = mul_q16(depth, wall->stiffness) + mul_q16(sinking, wall->damping);
  return push <= 0 ? 0 : flipped ? -push : push;
}

/* F = force * e^(-t / decay time) * sin(2 pi f t), or with no sine when f is zero. */
static int32_t kick_force(const Kick *kick, KickPlayer *player) {
  if (kick->id != player->id) *player = (KickPlayer){kick->id, FULL_ENVELOPE, 0};
  int32_t envelope = player->envelope;
  /* Q14 of the envelope, and a force times COARSE_FORCE in Q2, make a Q16 product. */
  int32_t size = to_q8(kick->force) >> 3;
  uint16_t share = envelope >> 8;
  if (kick->step) {
    int16_t carrier = sine(player->phase >> 8);
    if (carrier < 0) size = -size, carrier = -carrier;
    share = mul_q16(envelope, carrier) >> 6;
  }
  player->envelope = envelope - ((mul_q16(envelope, kick->loss) + 128) >> 8);
  player->phase += kick->step;
  return mul_q16(size, share);
}

static int32_t table_force(const Table *table, int16_t position) {
  if (position < table->first || position > table->last) return 0;
  uint32_t phase = table->phase + table->rate * position;
  int32_t place = mul_q16(to_q8(table->count), phase >> 8); /* Q16 points */
  uint8_t index = place >> 16;
  uint8_t next = index + 1 == table->count ? 0 : index + 1;
  int32_t left = table->forces[index];
  return (left + mul_q16(table->forces[next] - left, (uint16_t)place)) * COARSE_FORCE;
}

int32_t feel_force(Feel *feel, const Motion *motion, bool coasting) {
  int32_t force = feel->bias;
  int32_t stiffness = feel->stiffness;
  if (stiffness > 0) force -= mul_q16(to_q8(motion->position), stiffness);
  if (stiffness < 0) force += mul_q16(to_q8(motion->position), -stiffness);
  if (feel->damping) force -= mul_q16(motion->velocity, feel->damping);
  if (feel->friction) {
    stretch = clamp32(stretch + (int32_t)motion->moved * stretch_per_count, FULL_STRETCH);
    force -= mul_q16(stretch, feel->friction);
  } else {
    stretch = 0;
  }

  uint8_t layout = feel->layout;
  Wall *wall = (Wall *)(feel + 1);
  for (uint8_t walls = layout & LAYOUT_WALLS; walls; walls--, wall++) {
    force += wall_force(wall, motion);
    if (coasting) wall->offset += wall->speed;
  }
  const Kick *kick = (const Kick *)wall;
  uint8_t present = LAYOUT_FIRST_KICK;
  for (KickPlayer *player = players; player < players + TACTUM_MAX_KICKS; player++, present <<= 1) {
    if (layout & present) force += kick_force(kick++, player);
    else player->id = 0;
  }
  if (layout & LAYOUT_TABLE) force += table_force((const Table *)kick, motion->position);
  return force;
}
