/* QEMU's other threads, which do a guest's disk requests. */
#ifndef PLUGIN_THREADS_H
#define PLUGIN_THREADS_H

/* Waits until they all sleep, or for a moment where the system does not say. */
void await_other_threads(void);

#endif
