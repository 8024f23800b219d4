local reference, token = ARGV[2], ARGV[3]

if call('HGET', shard .. 'lead:' .. reference, 'token') ~= token then return 'lease lost' end
call('ZADD', shard .. 'leads-due', now + lease_seconds, reference)
