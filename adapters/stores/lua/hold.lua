local id, token, seize = ARGV[2], ARGV[3], ARGV[4] == '1'
local talk = shard .. 'talk:' .. id

if is_newer(talk) then return 'newer' end
if busy_until(id) > now and not seize then return end

grant(id, token)
call('HSET', talk, 'serial', 1, 'until', now + lease_seconds)
call('ZADD', shard .. 'due', 'XX', now + lease_seconds, id)
-- Should the holder vanish before saving anything, retention clears the empty record away.
call('ZADD', shard .. 'review', 'NX', now + DAY, id)
return describe(id, 'hold', '')
