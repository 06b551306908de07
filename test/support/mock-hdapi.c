/*
 * A mock of the documented OpenHaptics HDAPI, with its own 1 kHz scheduler thread.
 *
 * It keeps the last force until a frame ends with another. It reads the state of its device from
 * the file MOCK_HD_WORLD, and writes each call of note and each tick's force to MOCK_HD_LOG.
 * It holds its caller to the vendor's rule on threads: while the scheduler runs it refuses
 * hdDisable, and logs any other device call that comes from outside the callback.
 */
#include <fcntl.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

typedef struct { unsigned code; int internal; unsigned handle; } ErrorInfo;
typedef unsigned (*Callback)(void *);

enum { HANDLE = 7, STACK_SIZE = 8 };
enum { INVALID_ENUM = 0x100, INVALID_VALUE, INVALID_OPERATION, BAD_HANDLE = 0x104 };
enum { ILLEGAL_BEGIN = 0x400, ILLEGAL_END, FRAME_ERROR };
enum { FORCE_OUTPUT = 0x4000 };
enum { CALIBRATED = 0x5000, NEEDS_UPDATE };

/* The same fields, in the same order, as WORLD in mock-hdapi.ts. */
static struct {
  double position[3], buttons, error, calibration, style, maxForce, stiffness, frozen;
} world;

static int worldFile, logFile, inFrame, errorCount;
static double pending[3], held[3], updatedAt;
static ErrorInfo errors[STACK_SIZE];
static Callback callback;
static void *callbackData;
static pthread_t scheduler;
static atomic_int running, inCallback, outputOn;

static void readWorld(void) {
  if (pread(worldFile, &world, sizeof world, 0) != sizeof world) abort();
}

static void fail(unsigned code) {
  dprintf(logFile, "error %x\n", code);
  if (errorCount < STACK_SIZE) errors[errorCount++] = (ErrorInfo){code, -42, HANDLE};
}

static void checkCaller(void) {
  if (running && !inCallback) dprintf(logFile, "outside the callback\n");
}

ErrorInfo hdGetError(void) { return errorCount ? errors[--errorCount] : (ErrorInfo){0, 0, 0}; }
const char *hdGetErrorString(unsigned code) { return code ? "mock words" : "none"; }

unsigned hdInitDevice(const char *name) {
  worldFile = open(getenv("MOCK_HD_WORLD"), O_RDONLY);
  logFile = open(getenv("MOCK_HD_LOG"), O_WRONLY | O_APPEND);
  readWorld();
  dprintf(logFile, "process %d\ninit %s\n", (int)getpid(), name ? name : "default");
  dprintf(STDOUT_FILENO, "Found a mock device\n");
  if (!world.error) return HANDLE;
  fail(world.error);
  return 0xFFFFFFFF;
}

void hdDisableDevice(unsigned handle) { dprintf(logFile, "release %u\n", handle); }

void hdEnable(unsigned capability) {
  checkCaller();
  dprintf(logFile, "enable %x\n", capability);
  if (capability == FORCE_OUTPUT) outputOn = 1;
}

void hdDisable(unsigned capability) {
  if (running) return fail(INVALID_OPERATION);
  dprintf(logFile, "disable %x\n", capability);
  if (capability == FORCE_OUTPUT) outputOn = 0;
}

unsigned char hdIsEnabled(unsigned capability) {
  checkCaller();
  return capability == FORCE_OUTPUT && outputOn;
}

const char *hdGetString(unsigned name) {
  checkCaller();
  return name == 0x2501 ? "Mock Touch" : NULL;
}

/* A force error turns the output off, until it is enabled again. Any other spoils the frame. */
void hdBeginFrame(unsigned handle) {
  checkCaller();
  if (handle != HANDLE) fail(BAD_HANDLE);
  if (inFrame) fail(ILLEGAL_BEGIN);
  inFrame = 1;
  if (!world.error) return;
  fail(world.error);
  if ((unsigned)world.error >> 8 == 2) outputOn = 0;
  else fail(FRAME_ERROR);
}

void hdEndFrame(unsigned handle) {
  if (handle != HANDLE) fail(BAD_HANDLE);
  if (!inFrame) fail(ILLEGAL_END);
  inFrame = 0;
  memcpy(held, pending, sizeof held);
}

void hdGetDoublev(unsigned name, double *into) {
  static const double usable[6] = {-80, -50, -35, 80, 70, 35};
  if (!inFrame) fail(INVALID_OPERATION);
  else if (name == 0x2050) memcpy(into, world.position, sizeof world.position);
  else if (name == 0x2551) memcpy(into, usable, sizeof usable);
  else if (name == 0x2602) *into = world.stiffness;
  else if (name == 0x2603) *into = world.maxForce;
  else if (name == 0x2604) *into = 0.9;
  else if (name == 0x2609) *into = 0.003;
  else fail(INVALID_ENUM);
}

void hdGetIntegerv(unsigned name, int *into) {
  if (!inFrame) fail(INVALID_OPERATION);
  else if (name == 0x2000) *into = world.buttons;
  else if (name == 0x2555) *into = world.style;
  else fail(INVALID_ENUM);
}

void hdSetDoublev(unsigned name, const double *values) {
  if (name != 0x2700) fail(INVALID_ENUM);
  else if (!inFrame) fail(INVALID_OPERATION);
  else memcpy(pending, values, sizeof pending);
}

/* An update holds until the stylus is next moved along x. */
unsigned hdCheckCalibration(void) {
  checkCaller();
  int updated = world.calibration == NEEDS_UPDATE && updatedAt == 1 + world.position[0];
  return updated ? CALIBRATED : world.calibration;
}

void hdUpdateCalibration(unsigned style) {
  checkCaller();
  dprintf(logFile, "calibrate %u\n", style);
  updatedAt = 1 + world.position[0];
}

void hdSetSchedulerRate(unsigned long rate) {
  if (rate != 1000) fail(INVALID_VALUE);
}

unsigned long hdScheduleAsynchronous(Callback given, void *data, unsigned short priority) {
  (void)priority;
  callback = given;
  callbackData = data;
  return 1;
}

static void *runScheduler(void *unused) {
  while (running) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    nanosleep(&(struct timespec){0, 1000000 - now.tv_nsec % 1000000}, NULL);
    readWorld();
    inCallback = !world.frozen;
    if (callback && !world.frozen && !callback(callbackData)) callback = NULL;
    inCallback = 0;
    int on = outputOn;
    dprintf(logFile, "force %.9f %.9f %.9f\n", on * held[0], on * held[1], on * held[2]);
  }
  return unused;
}

void hdStartScheduler(void) {
  dprintf(logFile, "start\n");
  running = 1;
  pthread_create(&scheduler, NULL, runScheduler, NULL);
}

void hdStopScheduler(void) {
  if (atomic_exchange(&running, 0)) pthread_join(scheduler, NULL);
  dprintf(logFile, "stop\n");
}
