"""Throwaway installations, made of real processes on loopback, for the drills and the benchmarks."""
