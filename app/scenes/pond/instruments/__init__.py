"""What measures the water: probes, the ruler, the protractor, the stopwatch and the slice."""
