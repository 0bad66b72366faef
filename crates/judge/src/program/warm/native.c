// Preloaded into a native program. It stops the program after dynamic linking and before the
// program's own constructors, and lets a forked copy go on for each request.
// launcher/warm.rs in the crate `runner` describes the protocol.
#define _GNU_SOURCE
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

// The constructor and the destructor of GCC's `std::ios_base::Init`, if the program has that library.
void start_streams(void *) __asm__("_ZNSt8ios_base4InitC1Ev") __attribute__((weak));
void end_streams(void *) __asm__("_ZNSt8ios_base4InitD1Ev") __attribute__((weak));

static char request[1 << 16];

// A request ends in two zero bytes.
static void read_request(int socket) {
  size_t length = 0;
  while (length < 2 || request[length - 1] || request[length - 2]) {
    ssize_t more = read(socket, request + length, sizeof request - length);
    if (more <= 0) _exit(0);
    length += more;
  }
}

static void say(int socket, long first, long second, long third, const char *format) {
  char line[80];
  int length = snprintf(line, sizeof line, format, first, second, third);
  if (write(socket, line, length) != length) _exit(0);
}

static long microseconds(struct timeval time) { return time.tv_sec * 1000000L + time.tv_usec; }

// The C library passes the arguments of `main` to constructors too.
__attribute__((constructor)) static void serve(int count, char **words) {
  int socket, arguments;
  const char *place = getenv("JUDGE_WARM");
  if (!place || sscanf(place, "%d %d", &socket, &arguments) != 2) return;
  unsetenv("JUDGE_WARM");
  unsetenv("LD_PRELOAD");
  unsetenv("LD_BIND_NOW");
  // The first such object sets up `cin` and the locales, which is much of a small run.
  if (start_streams && end_streams) {
    start_streams(request);
    end_streams(request);
  }
  say(socket, 0, 0, 0, "ready\n");

  for (;;) {
    read_request(socket);
    pid_t child = fork();
    if (child == 0) break;
    // Both sides set the group, so that it exists whichever of them runs first.
    setpgid(child, child);
    say(socket, child, 0, 0, "%ld\n");
    int status;
    struct rusage usage;
    if (child < 0 || wait4(child, &status, 0, &usage) < 0) _exit(0);
    long time = microseconds(usage.ru_utime) + microseconds(usage.ru_stime);
    say(socket, status, time, usage.ru_maxrss, "%ld %ld %ld\n");
  }

  close(socket);
  setpgid(0, 0);
  if (chdir(request) != 0) _exit(126);
  char *word = request;
  for (int index = count - arguments; index < count; index++) words[index] = word += strlen(word) + 1;
}
