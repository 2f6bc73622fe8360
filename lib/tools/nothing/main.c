/* The program that lat_proc starts. Its status proves that it ran. */
int main(void)
{
	return 42;
}
