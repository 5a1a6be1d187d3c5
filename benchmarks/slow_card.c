/* Preloaded, it makes each sync last SYNC_MS as on an SD card. With SYNC_LOG, it notes which thread waited. */
#define _GNU_SOURCE
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/syscall.h>
#include <unistd.h>

static int after_a_while(long call, int descriptor) {
    char *log = getenv("SYNC_LOG"), *milliseconds = getenv("SYNC_MS");
    if (log) {
        int file = open(log, O_WRONLY | O_APPEND | O_CREAT, 0600);
        dprintf(file, syscall(SYS_gettid) == getpid() ? "main\n" : "other\n");
        close(file);
    }
    usleep(milliseconds ? 1000 * atoi(milliseconds) : 0);
    return syscall(call, descriptor);
}

int fsync(int descriptor) { return after_a_while(SYS_fsync, descriptor); }
int fdatasync(int descriptor) { return after_a_while(SYS_fdatasync, descriptor); }
