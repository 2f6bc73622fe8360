#include "run/guests.h"

#include <stdlib.h>
#include <string.h>

#include "guest/console.h"
#include "run/guest.h"
#include "run/pack.h"
#include "run/process.h"
#include "run/say.h"
#include "run/validate.h"

enum { PATIENCE = 3 }; /* times TIMEOUT, as an emulator is slow */

struct guest_executor {
	struct executor executor;
	const struct side *side;
	struct guest guest;
	char *job; /* not yet sent, as the guest is booting */
};

static char *job_line(const struct guest_executor *self, const char *const *command)
{
	const char *const *settings = self->side->settings.text;
	const bool is_tool = !strcmp(*command, probes_tool(&self->side->probes, "env"));
	char *job;
	size_t length;
	FILE *out = open_memstream(&job, &length);

	if (!out)
		give_up("keep a job");
	fprintf(out, "OSGAUGE_SCRATCH=" GUEST_SCRATCH "\tOSGAUGE_TIMEOUT=%s\t",
	        settings[KEY_TIMEOUT]);
	if (*settings[KEY_MEMORY])
		fprintf(out, "OSGAUGE_MEMORY=%s\t", settings[KEY_MEMORY]);
	fprintf(out, GUEST_BIN "%s%s", is_tool ? "/tools" : "", strrchr(*command, '/'));
	if (is_counting(&self->guest.machine) && !is_tool)
		fputs("\t--counted", out);
	while (*++command)
		fprintf(out, "\t%s",
		        *command == settings[KEY_SCRATCH] ? GUEST_SCRATCH : *command);
	if (fclose(out))
		give_up("keep a job");
	return job;
}

static void start(struct executor *executor, const struct task *task)
{
	struct guest_executor *self = (struct guest_executor *)executor;

	self->job = job_line(self, task->command);
	guest_start(&self->guest);
	if (self->guest.ready)
		guest_send(&self->guest, self->job);
}

static struct answer finish(struct executor *executor)
{
	struct guest_executor *self = (struct guest_executor *)executor;
	struct guest *guest = &self->guest;

	if (!guest->working && guest_await(guest))
		guest_send(guest, self->job);
	free(self->job);
	const struct answer answer =
	    guest->working ? guest_answer(guest) : (struct answer){.stopped = true};

	executor->release = guest->release;
	if (guest->lost)
		executor->state = EXECUTOR_BROKEN;
	return answer;
}

static void stop(struct executor *executor)
{
	guest_stop(&((struct guest_executor *)executor)->guest);
}

static void suspend(struct executor *executor, bool stop)
{
	guest_suspend(&((struct guest_executor *)executor)->guest, stop);
}

static void describe(struct executor *executor, FILE *out)
{
	const struct machine *machine =
	    &((struct guest_executor *)executor)->guest.machine;
	int status;
	const char *version =
	    output_of(COMMAND(machine->qemu, "--version"), true, &status);

	version += strcspn(version, "0123456789\n");
	fprintf(out, "env accel %s\nenv qemu %.*s, CPU model %s\n", machine->accel,
	        (int)strcspn(version, " \n"), version, qemu_cpu(machine));
}

struct executor *guest_executor(const struct side *side)
{
	struct guest_executor *self = lasting(1, sizeof *self);

	if (*side->wrapper)
		reject("side %s: a guest has no shell to run '%s'; quote a value "
		       "that has blanks",
		       side->name, side->wrapper);
	self->side = side;
	self->guest = (struct guest){
	    .name = side->name ? kept("side %s's kernel", side->name) : "the kernel",
	    .machine = pack_guest(side),
	    .patience = PATIENCE * setting_count(&side->settings, KEY_TIMEOUT)};
	self->executor =
	    (struct executor){.start = start,
	                      .finish = finish,
	                      .close = stop,
	                      .end_round = stop,
	                      .suspend = suspend,
	                      .describe = describe,
	                      .concurrent = is_counting(&self->guest.machine)};
	return &self->executor;
}
