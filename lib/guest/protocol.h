/*
 * What the driver and a guest's init say to each other, in lines, on a serial port that
 * is not the console. The init first obeys the orders in GUEST_SETUP.
 *
 *   module NAME     load it, if it is there
 *   scratch TYPE    mount GUEST_SCRATCH: tmpfs, or the disk
 *   cd DIRECTORY
 *   batch           run jobs under SCHED_BATCH
 *   settle SECONDS  wait, as a kernel has work of its own for a while after booting
 *   env NAME=VALUE  for the next job
 *   arg WORD        of the next job
 *   run             start it
 *   kill            end it
 *
 * The init's lines start with INIT_MARK.
 *
 *   unknown OPTION  the kernel passed this boot option on
 *   ready RELEASE   it has booted and settled
 *   stop CAUSE      it cannot work in this kernel
 *   out TEXT        a line of the job's output
 *   err TEXT        the last line of its standard error
 *   log TEXT        a line of the kernel's log, before the output that followed it
 *   end STATUS      its exit status, or minus the signal that ended it
 */
#ifndef GUEST_PROTOCOL_H
#define GUEST_PROTOCOL_H

#define INIT_MARK "osgauge> "
#define NEWLINE_IN_ORDER '\037'

#define GUEST_BIN "/osgauge"
#define GUEST_SETUP GUEST_BIN "/setup"
#define GUEST_CONFIG GUEST_BIN "/config"
#define GUEST_MODULE_FILES GUEST_BIN "/modules"
#define GUEST_MODULE_TOOLS GUEST_BIN "/sbin"
#define GUEST_SCRATCH GUEST_BIN "/scratch"

#endif
