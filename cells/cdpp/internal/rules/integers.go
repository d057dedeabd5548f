package rules

import (
	"math"
	"math/big"
	"sync"
)

const (
	// maxOdd is where numbers stop being able to be odd.
	maxOdd = 1 << 53
	// maxPrimeIndex bounds nth_prime, and lastPrime is the prime there.
	maxPrimeIndex = 1_000_000
	lastPrime     = 15_485_863
)

func isWhole(x float64) bool { return x == math.Floor(x) }

// isOddPrimeOrOne is CD++'s isPrime.
func isOddPrimeOrOne(x float64) bool {
	if !isWhole(x) || x < 1 || x >= maxOdd || isWhole(x/2) {
		return false
	}
	n := int64(x)
	if n > 1<<24 {
		return big.NewInt(n).ProbablyPrime(0) // exact below 2^64
	}
	for d := int64(3); d*d <= n; d += 2 {
		if n%d == 0 {
			return false
		}
	}
	return true
}

func nextPrime(x float64) float64 {
	if x < 2 {
		return 2
	}
	for n := math.Floor(x) + 1; n < maxOdd; n++ {
		if isOddPrimeOrOne(n) {
			return n
		}
	}
	return math.MaxFloat64
}

var primes = sync.OnceValue(func() []int32 {
	list := append(make([]int32, 0, maxPrimeIndex), 2)
	composite := make([]bool, lastPrime/2+1) // of odd numbers
	for n := int64(3); n <= lastPrime; n += 2 {
		if composite[n/2] {
			continue
		}
		list = append(list, int32(n))
		for multiple := n * n; multiple <= lastPrime; multiple += 2 * n {
			composite[multiple/2] = true
		}
	}
	return list
})

func nthPrime(n float64) float64 {
	if !isWhole(n) || n < 1 || n > maxPrimeIndex {
		return math.NaN()
	}
	return float64(primes()[int(n)-1])
}

// factorial overflows where CD++'s 64-bit integers do.
func factorial(n float64) float64 {
	if !isWhole(n) || n < 0 {
		return math.NaN()
	}
	if n > 20 {
		return math.MaxFloat64
	}
	product := int64(1)
	for factor := range int64(n) {
		product *= factor + 1
	}
	return float64(product)
}

func combinations(n, k float64) float64 {
	if !isWhole(n) || !isWhole(k) || n < k || n <= 0 {
		return math.NaN()
	}
	if k > 1000 {
		// Every factor is then at least 2, so that a long product soon overflows.
		k = min(k, n-k)
	}
	product := 1.0
	for i := 0.0; i < k && product <= math.MaxFloat64; i++ {
		product *= (n - i) / (k - i)
	}
	return product
}

func gcd(a, b float64) float64 {
	if !isWhole(a) || !isWhole(b) {
		return math.NaN()
	}
	for b != 0 {
		a, b = b, math.Mod(a, b)
	}
	return math.Abs(a)
}

func lcm(a, b float64) float64 {
	divisor := gcd(a, b)
	if divisor == 0 {
		return 0
	}
	return math.Abs(a / divisor * b)
}
