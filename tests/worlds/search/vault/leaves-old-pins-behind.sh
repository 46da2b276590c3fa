seeds=1 check 0 --no-assumptions --set latency=300ms --assume handover=overlapping --out pinned
grep -q '^set latency 300ms' pinned/routes.txt
seeds=1 check 0 --from pinned
says '1 of 1 networked'
(($(grep -c '^set latency\|^assume' out/routes.txt) == 0))

exits 1 udonsim check process --mutant no-latch --search explore --seeds 50 --jobs 1 --out mutated
exits 0 udonsim check process --from mutated --seeds 1 --jobs 1 --out mended
lacks 'no route that fits'
