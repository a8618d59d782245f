import unittest

from median import median


class MedianTest(unittest.TestCase):
    def test_takes_the_mean_of_the_two_middle_values(self):
        self.assertEqual(median([4, 1, 3, 2]), 2.5)
